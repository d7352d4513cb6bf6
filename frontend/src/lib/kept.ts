import { useLocalStorage } from "@mantine/hooks";

/**
 * Unsaved work that this browser keeps, over other pages, reloads and restarts. What cannot be kept
 * so, such as settings for files that are only in memory, is guarded by `useUnsaved`.
 */
export function useKept<T>(key: string) {
  const [kept, keep, forget] = useLocalStorage<T | undefined>({
    key: `kept ${key}`,
    getInitialValueInEffect: false,
  });
  return { kept, keep: (value: T) => keep(value), forget };
}
