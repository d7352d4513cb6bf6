import { SimpleGrid } from "@mantine/core";

import { Section } from "@/components/Page";
import type { Schemas } from "@/lib/client";
import { TITLES } from "@/lib/format";

import { Features } from "./FeatureFields";
import { AUTOMATIC, ColumnField, Folded, SelectField } from "./fields";
import { useForm } from "./form";
import { SearchFields } from "./SearchFields";
import { describeDefault, TunableField } from "./TunableField";

export function ModelSection() {
  const { catalog, method, draft, change } = useForm();
  const methods = catalog.questions.map((group) => ({
    group,
    items: catalog.methods
      .filter((each) => each.question === group)
      .map(({ name, label }) => ({ value: name, label })),
  }));

  return (
    <Section title="Model">
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <SelectField
          name="method"
          label="Method"
          help={method && (draft.method ? method.help : `Suits this label. ${method.help}`)}
          data={method ? methods : [AUTOMATIC, ...methods]}
          value={method?.name ?? ""}
          onChange={(method) => change({ method })}
        />
        <ColumnField
          name="label_column"
          label="Label column"
          none={method?.needs_label === false ? "None" : "Choose a column"}
          help={method?.label_help ?? "What the model should predict."}
        />
        {method?.group_help && (
          <ColumnField
            name="group_column"
            label="Subjects"
            none="Each sample"
            help={method.group_help}
          />
        )}
        {method?.analyte_help && (
          <ColumnField
            name="analyte_column"
            label="Analyte column"
            none="Automatic"
            help={method.analyte_help}
          />
        )}
      </SimpleGrid>
      {method?.analyte_help && <Features isPicking />}
      {method?.searches && <SearchFields />}
      {method && method.settings.length > 0 && <Parameters key={method.name} method={method} />}
    </Section>
  );
}

function Parameters({ method }: { method: Schemas["MethodChoice"] }) {
  const { draft, resolved, check, change } = useForm();
  const params = draft.params ?? {};
  const used = resolved?.method === method.name ? resolved.params : {};
  const summary = method.settings
    .filter(({ name }) => name in used)
    .map(
      ({ name, label }) => `${label}: ${describeDefault(used[name], check?.tuned.includes(name))}`,
    )
    .join(" · ");
  const inUse = Object.values(params).some((value) => value != null);
  return (
    <Folded title={TITLES.params} summary={summary} fields={["params"]} inUse={inUse}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        {method.settings.map((setting) => (
          <TunableField
            key={setting.name}
            name={`params.${setting.name}`}
            setting={setting}
            value={params[setting.name]}
            resolved={used[setting.name]}
            onChange={(value) => change({ params: { ...params, [setting.name]: value } })}
          />
        ))}
      </SimpleGrid>
    </Folded>
  );
}
