import { Group, Input, NativeSelect } from "@mantine/core";
import { useMemo, useState } from "react";

import { ManyOf } from "@/components/inputs";
import { count } from "@/lib/format";

import { Field } from "./fields";
import { useForm } from "./form";

/** The features in use, listed by those kept or by those left out, whichever the user prefers. */
export function Features({ isPicking = false }) {
  const { experiment, draft, change, errorAt } = useForm();
  const all = useMemo(
    () => experiment.columns.filter(({ role }) => role === "feature").map(({ name }) => name),
    [experiment],
  );
  const [keeps, setKeeps] = useState(isPicking || 2 * (draft.features ?? all).length < all.length);
  const others = (names: string[]) => {
    const named = new Set(names);
    return all.filter((name) => !named.has(name));
  };
  return (
    <Field name="features">
      <Input.Label labelElement="div">Features</Input.Label>
      <Group gap={6} align="start" wrap="nowrap">
        <NativeSelect
          aria-label="How to list the features"
          flex="none"
          data={["All except", "Only"]}
          value={keeps ? "Only" : "All except"}
          onChange={(event) => {
            setKeeps(event.target.value === "Only");
            change({ features: null });
          }}
        />
        <ManyOf
          size="sm"
          aria-label={keeps ? "Features to use" : "Features to leave out"}
          placeholder={draft.features ? undefined : `Search ${count(all.length, "feature")}`}
          flex={1}
          data={all}
          value={draft.features ? (keeps ? draft.features : others(draft.features)) : []}
          error={errorAt("features")}
          onChange={(names) =>
            change({ features: names.length === 0 ? null : keeps ? names : others(names) })
          }
        />
      </Group>
    </Field>
  );
}
