import { Group, NativeSelect } from "@mantine/core";

import { ManyOf } from "@/components/inputs";
import { count } from "@/lib/format";

import type { Scope } from "../maps";

interface Props {
  plates: string[];
  /** The plate that is shown, the first to be chosen. */
  plate: string;
  /** How many have a map of their own. */
  nOwn: number;
  value: Scope;
  onChange: (scope: Scope) => void;
}

export function ScopeField({ plates, plate, nOwn, value, onChange }: Props) {
  const chosen = Array.isArray(value);
  return (
    <Group gap="xs" align="end" justify="end" mr="xs" flex="1 1 300px">
      <NativeSelect
        aria-label="Use it for"
        data={[
          { value: "all", label: `For all ${count(plates.length, "plate")}` },
          ...(nOwn
            ? [{ value: "rest", label: `For all but the ${nOwn} with a map of their own` }]
            : []),
          { value: "chosen", label: "For chosen plates" },
        ]}
        value={chosen ? "chosen" : value}
        onChange={({ target }) =>
          onChange(target.value === "chosen" ? [plate] : (target.value as Scope))
        }
      />
      {chosen && (
        <ManyOf
          size="sm"
          flex="1 1 200px"
          aria-label="Chosen plates"
          placeholder="Add a plate"
          data={[...new Set([...plates, ...value])]}
          value={value}
          onChange={onChange}
        />
      )}
    </Group>
  );
}
