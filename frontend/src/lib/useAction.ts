import { type DefaultError, useMutation, type UseMutationOptions } from "@tanstack/react-query";
import { useRef } from "react";

/**
 * A mutation that starts only while it is not under way. A button shows as busy one render after
 * the click, which is too late for the second half of a double click.
 */
export function useAction<Data, Variables = void>(
  options: UseMutationOptions<Data, DefaultError, Variables>,
) {
  const mutation = useMutation(options);
  const underWay = useRef(false);
  function mutate(variables: Variables) {
    if (underWay.current) return;
    underWay.current = true;
    const release = () => (underWay.current = false);
    mutation.mutateAsync(variables).then(release, release);
  }
  return { ...mutation, mutate };
}

/** One whose error the page shows, in place of a notification. */
export const useShownAction: typeof useAction = (options) =>
  useAction({ ...options, meta: { showsError: true } });
