import { useLocalStorage, useSessionStorage } from "@mantine/hooks";

/**
 * Unsaved work that this browser keeps, over other pages, reloads and restarts. What cannot be kept
 * so, such as settings for files that are only in memory, is guarded by `useUnsaved`.
 *
 * A tab starts from the latest work of any tab. From its first change on it has its own, which no
 * other tab alters.
 */
export function useKept<T>(name: string) {
  const options = { key: `kept ${name}`, getInitialValueInEffect: false };
  const [own, setOwn, removeOwn] = useSessionStorage<T | undefined>(options);
  const [latest, setLatest, removeLatest] = useLocalStorage<T | undefined>({
    ...options,
    sync: false,
  });
  function keep(value: T) {
    setOwn(value);
    setLatest(value);
  }
  function forget() {
    removeOwn();
    removeLatest();
  }
  return { kept: own ?? latest, keep, forget };
}
