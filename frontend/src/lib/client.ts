import createClient from "openapi-fetch";
import { useQuery, useQueryClient, type UseQueryOptions } from "@tanstack/react-query";

import type { components, paths } from "./api";

export type Schemas = components["schemas"];
export type Problem = Schemas["Problem"];

/** A refusal in the API's one error shape. Status 0 means that the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }

  get isTransient() {
    return [0, 502, 503, 504].includes(this.status);
  }

  /** Asking again would get the same answer. */
  get isRefusal() {
    return this.status >= 400 && this.status < 500;
  }
}

export const NO_ANSWER = "The server does not answer. Is Aliquot still running?";

/** A proxy in front of the server answers in its own shape, and so with none of these fields. */
export function refusal(status: number, body: { detail?: string; errors?: Problem[] }): ApiError {
  return new ApiError(
    body.detail ?? `The server answered with status ${status}.`,
    status,
    body.errors,
  );
}

export const api = createClient<paths>();

api.use({
  async onResponse({ response }) {
    if (response.ok) return;
    throw refusal(response.status, await response.json().catch(() => ({})));
  },
  onError({ request }) {
    if (request.signal.aborted) return;
    return new ApiError(NO_ANSWER, 0);
  },
});

/** The body of a call's answer: `unwrap(api.GET(...))`. Every failure is an ApiError. */
export async function unwrap<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

type Call<T> = (context: { signal: AbortSignal }) => Promise<{ data?: T }>;
export type Keeping<T> = Omit<UseQueryOptions<T>, "queryKey" | "queryFn">;

export function useAnswer<T>(queryKey: unknown[], call: Call<T>, options?: Keeping<T>) {
  return useQuery({ queryKey, queryFn: (context) => unwrap(call(context)), ...options });
}

/** An answer that never changes. */
export const useLasting: typeof useAnswer = (key, call, options) =>
  useAnswer(key, call, { staleTime: Infinity, ...options });

/** An answer that is asked for again whenever it comes into view. */
export const useFresh: typeof useAnswer = (key, call, options) =>
  useAnswer(key, call, { staleTime: 0, ...options });

/** Gives a function that has the answers under these keys asked for again. */
export function useRefresh(...keys: unknown[][]) {
  const client = useQueryClient();
  return () => Promise.all(keys.map((queryKey) => client.invalidateQueries({ queryKey })));
}

/** Request options that send files and their settings as a form; objects go as JSON. */
export function multipart(fields: Record<string, File | File[] | string | object | undefined>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value].flat()) {
      if (item instanceof File || typeof item === "string") form.append(name, item);
      else if (item) form.append(name, JSON.stringify(item));
    }
  }
  // OpenAPI describes an uploaded file as a string, so the generated type cannot hold a File.
  return { body: form as never };
}

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: Error & Partial<ApiError>;
  }
}
