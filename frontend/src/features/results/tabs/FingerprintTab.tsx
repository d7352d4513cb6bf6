import type { Result } from "@/components/result/context";
import { ResultFigure } from "@/components/result/ResultFigure";

/** As many as have a legend. */
const MOST_CLASSES = 60;

export function hasFingerprint({ classes, model }: Result): boolean {
  return classes !== null && classes.length <= MOST_CLASSES && model.positions === null;
}

export function FingerprintTab() {
  return <ResultFigure name="fingerprint" />;
}
