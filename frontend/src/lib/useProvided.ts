import { type Context, use } from "react";

export function useProvided<T>(context: Context<T | null>): T {
  const value = use(context);
  if (!value) throw new Error("A view was rendered outside its page.");
  return value;
}
