import { NumberInput, type NumberInputProps } from "@mantine/core";

interface Props extends Omit<NumberInputProps, "allowDecimal"> {
  whole?: boolean;
}

/**
 * A number with a decimal point or comma. A field for whole numbers takes the mark too, and
 * objects: if it ignored the key, "1,5" would become 15.
 */
export function NumberField({ whole, error, ...input }: Props) {
  const isFraction = whole && !Number.isInteger(Number(input.value ?? 0));
  return (
    <NumberInput
      allowedDecimalSeparators={[".", ","]}
      error={error || (isFraction && "It should be a whole number.")}
      {...input}
    />
  );
}
