// Helps to write C++ arrays.

export const quote = (text: string) => JSON.stringify(text);

export const array = (type: string, name: string, rows: string[]) =>
  `constexpr ${type} ${name}[] = {\n${rows.join(",\n")}};\n`;

/** One array of rows, which hands out slices and stores equal runs once. */
export function pool(type: string, name: string) {
  const rows: string[] = [];
  const starts = new Map<string, number>();
  return {
    slice(run: string[]): string {
      const key = run.join();
      if (!starts.has(key)) starts.set(key, rows.push(...run) - run.length);
      return `{${name} + ${starts.get(key)}, ${run.length}UZ}`;
    },
    declaration: () => array(type, name, rows),
  };
}
