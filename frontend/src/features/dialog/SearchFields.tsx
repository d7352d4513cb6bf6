import { Checkbox, Group, SimpleGrid, Spoiler } from "@mantine/core";

import { Hint } from "@/components/kit";
import { labelOf } from "@/lib/analysis";
import type { Schemas } from "@/lib/client";
import { count, TITLES } from "@/lib/format";

import type { Draft } from "./draft";
import { CatalogSelect, Field, Folded, HELP_BELOW } from "./fields";
import { useForm } from "./form";

type Search = NonNullable<Draft["search"]>;

interface TicksProps {
  label: string;
  help: string;
  choices: Pick<Schemas["Choice"], "name" | "label" | "help">[];
  value: string[];
  error?: string;
  onChange: (value: string[]) => void;
}

function Ticks({ help, choices, ...group }: TicksProps) {
  return (
    <Checkbox.Group {...group} description={help} inputWrapperOrder={HELP_BELOW}>
      <Group gap="sm" my={4}>
        {choices.map(({ name, label, help }) => (
          <Checkbox key={name} value={name} label={label} title={help} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}

/** Narrows or widens what “Find the best model” tries. */
export function SearchFields() {
  const { catalog, draft, check, resolved, change, errorAt } = useForm();
  const search = draft.search ?? {};
  const { families = [], methods: offered = [], recipes = [] } = check?.search ?? {};
  const methods = search.methods ?? resolved?.search?.methods ?? [];
  const breadth = search.breadth ?? "usual";
  const narrow = (changes: Search) => change({ search: { ...search, ...changes } });
  // A list of recipes, sent by a program, would overrule these two fields.
  const choose = (changes: Search) => narrow({ ...changes, recipes: null, n_cut: 0 });
  const summary = `${count(recipes.length, "recipe")} with ${methods.map((name) => labelOf(catalog.methods, name)).join(", ")}`;
  return (
    <Folded
      title="Search"
      summary={recipes.length > 0 ? summary : undefined}
      fields={["search"]}
      inUse={Boolean(draft.search)}
    >
      <Field
        name="search"
        reset={!!draft.search && { label: "Search", onClick: () => change({ search: null }) }}
      >
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <CatalogSelect
            label="Breadth"
            choices={catalog.search_breadths}
            value={breadth}
            error={errorAt("search.recipes")}
            onChange={(value) => choose({ breadth: value as Search["breadth"] })}
          />
        </SimpleGrid>
        <Ticks
          label={TITLES.vary}
          help="Steps that you add under Preprocessing come first in every recipe. A scaling chosen there is the only one tried."
          choices={families}
          value={search.vary ?? families.map(({ name }) => name)}
          onChange={(vary) => choose({ vary: vary as Search["vary"] })}
        />
        <Ticks
          label={TITLES["search.methods"]}
          help="The quick ones are ticked at first. With slower ones the search may be cut to fit."
          choices={catalog.methods.filter(
            ({ name }) => offered.includes(name) || methods.includes(name),
          )}
          value={methods}
          error={errorAt("search.methods")}
          onChange={(methods) => narrow({ methods })}
        />
        {recipes.length > 0 && (
          <Spoiler maxHeight={33} showLabel="Show all recipes" hideLabel="Show fewer" fz="xs">
            <Hint>
              {count(recipes.length, "recipe")}: {recipes.join("; ")}.
            </Hint>
          </Spoiler>
        )}
      </Field>
    </Folded>
  );
}
