import { useDebouncedValue, useStateHistory } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";

import type { Schemas } from "@/lib/client";

export type Preview = Schemas["ImportPreview"];
export type Read<Options> = (options: Options, signal: AbortSignal) => Promise<Preview>;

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
  const [last, setLast] = useState(data);
  if (data && data !== last) setLast(data);
  const busy = isFetching || asked !== wanted;
  return {
    preview: data ?? last,
    error,
    busy,
    // A click on the button settles the field being typed in, which starts a reading. Disabling
    // the button for that would swallow the click, and the server checks the options anyway.
    acceptable: (busy ? last : data)?.can_import === true,
    retry: () => void refetch(),
  };
}

/** Options with a history, so that any change can be taken back. */
export function useOptions<Options>(initial: Options) {
  const [options, { set, back }, { current }] = useStateHistory(initial);
  return { options, setOptions: set, undo: current > 0 ? () => back() : undefined };
}
