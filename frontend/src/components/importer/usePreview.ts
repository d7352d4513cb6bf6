import { useDebouncedValue, useStateHistory } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";

import type { Schemas } from "@/lib/client";

import { ABOUT_COLUMNS } from "./options";

export type Preview = Schemas["ImportPreview"];
export type Read<Options> = (options: Options, signal: AbortSignal) => Promise<Preview>;

const ON_LEAVING = ["missing_values", "plate", ...Object.keys(ABOUT_COLUMNS)];

/**
 * Options as text, less those that leave every cell in its place. Some of those count when their
 * field is left, as by a click on the button, and disabling it for them would swallow that click.
 */
function layoutOf(options: string): string {
  const fields = Object.entries(JSON.parse(options) as object);
  return JSON.stringify(fields.filter(([f]) => !ON_LEAVING.includes(f)));
}

/**
 * The table as these options read it. `preview` is the last reading that succeeded, so that the
 * controls stay while a new one loads or fails. One mounted component reads one source.
 */
export function usePreview<Options>(read: Read<Options>, options: Options) {
  const source = useId();
  const wanted = JSON.stringify(options);
  const [asked] = useDebouncedValue(wanted, 150);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["preview", source, asked],
    queryFn: ({ signal }) => read(JSON.parse(asked) as Options, signal),
    staleTime: Infinity,
    gcTime: 30_000,
  });
  const [last, setLast] = useState({ data, asked });
  if (data && data !== last.data) setLast({ data, asked });
  const busy = isFetching || asked !== wanted;
  const seen = busy ? layoutOf(last.asked) === layoutOf(wanted) && last.data : data;
  return {
    preview: data ?? last.data,
    error,
    busy,
    /** The table can be stored, and the user has been shown its layout. */
    acceptable: seen ? seen.can_import : false,
    retry: () => void refetch(),
  };
}

/** Options with a history, so that any change can be taken back. */
export function useOptions<Options>(initial: Options) {
  const [options, { set, back }, { current }] = useStateHistory(initial);
  return { options, setOptions: set, undo: current > 0 ? () => back() : undefined };
}
