import { Text } from "@mantine/core";

const LONG = 220;

/** A long message shows its opening, and the rest on demand. */
export function Brief({ text }: { text: string }) {
  const opening = text.length > LONG && /^.{40,220}?(?=[:.] )/.exec(text)?.[0];
  if (!opening) return <Text>{text}</Text>;
  return (
    <details>
      <summary>{opening}.</summary>
      {text.slice(opening.length + 2)}
    </details>
  );
}
