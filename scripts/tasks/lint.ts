// npm run lint -- [PATTERN...]: every linter on what is already built, or only clang-tidy on the files that match.
import { checkFormat, checkTypes, clangTidy, cppFiles } from "../lint.ts";

const patterns = process.argv.slice(2);
if (patterns.length === 0) {
  checkFormat();
  checkTypes();
}
await clangTidy(cppFiles().filter((file) => patterns.length === 0 || patterns.some((pattern) => file.match(pattern))));
