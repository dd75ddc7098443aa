import * as z from "zod";

export const flag = (fallback: boolean) => z.boolean().default(fallback);
export const whole = (fallback: number, least = 1) => z.int().min(least).default(fallback);
export const duration = z.number().positive().max(86_400);
export const seconds = (fallback: number) => duration.default(fallback);
export const temperature = (fallback: number) => z.number().min(0).max(2).default(fallback);
export const names = (...fallback: string[]) => z.array(z.string()).default(fallback);
export const someOf = <const T extends readonly string[]>(all: T) => z.array(z.enum(all)).default([...all]);

/** Every key of a section has a default, so the section itself may be left out. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const schema = z.object(shape);
  return schema.prefault({} as z.input<typeof schema>);
}
