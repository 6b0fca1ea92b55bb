export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a busy moment slows them alike. */
export async function medians(works, { warmUps = 3, runs = 11, beforeEach } = {}) {
  const times = works.map(() => []);
  for (let run = -warmUps; run < runs; run++) {
    for (const [index, work] of works.entries()) {
      beforeEach?.();
      const time = await milliseconds(work);
      if (run >= 0) times[index].push(time);
    }
  }
  return times.map(median);
}

export const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
export const times = (ratio) => `${ratio.toFixed(1)}x`;
export const against = (figure, holds, target) => `${figure}${holds ? "" : ` (misses ${target})`}`;

/** Prints a Markdown table whose columns line up. */
export function printTable(title, rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const [head, ...body] = rows.map(line);
  console.log([title, "", head, line(widths.map((width) => "-".repeat(width))), ...body, ""].join("\n"));
}
