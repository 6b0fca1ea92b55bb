// npm run lint -- [PATTERN...]: every linter on what is already built, or only clang-tidy on the files that match.
import { checkFormatAndTypes, clangTidy } from "../lint.ts";

const patterns = process.argv.slice(2);
if (patterns.length === 0) checkFormatAndTypes();
clangTidy(patterns);
