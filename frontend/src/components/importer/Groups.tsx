import { Badge, Group, Text } from "@mantine/core";

import { Hint } from "@/components/kit";
import type { ColumnSummary } from "@/lib/experiment";
import { count, formatInteger } from "@/lib/format";

interface Props {
  column: ColumnSummary;
  noun: "sample" | "group";
  limit: number;
}

/** The groups of rows that a column's values make. */
export function Groups({ column, noun, limit }: Props) {
  const { values, n_distinct, n_missing } = column;
  const sizes = values.map((value) => value.n_rows);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const each = fewest === most ? count(most, "row") : `${fewest} to ${count(most, "row")}`;
  return (
    <div role="status">
      <Text fw={600}>
        {count(n_distinct, noun)}
        {/* Of very many groups only some are listed, which say nothing of the others' sizes. */}
        {values.length > 0 && values.length === n_distinct && ` of ${each}`}
        {n_missing > 0 && `; ${count(n_missing, "row")} in none`}
      </Text>
      <Group gap={4} mt={6}>
        {values.slice(0, limit).map(({ value, n_rows }) => (
          <Badge key={value} color="gray" title={value} rightSection={`×${n_rows}`}>
            {value}
          </Badge>
        ))}
        {n_distinct > limit && <Hint>and {formatInteger(n_distinct - limit)} more</Hint>}
      </Group>
    </div>
  );
}
