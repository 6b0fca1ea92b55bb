/** A mistake in a lesson's file. Lines count from 1. */
export const mistake = (line: number, message: string) => new Error(`Line ${line}: ${message}`);
