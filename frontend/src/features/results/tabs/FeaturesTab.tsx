import { useResult } from "@/components/result/context";

import { FeatureCurve } from "../FeatureCurve";
import { FeatureWeights } from "../FeatureWeights";
import { Offer } from "../Offer";
import { SelectionFrequencies } from "../SelectionFrequencies";

export function FeaturesTab() {
  const { feature_curve, fewest_features, feature_selection, cv, search } = useResult().result;
  return (
    <>
      {feature_curve && <FeatureCurve curve={feature_curve} answer={fewest_features} />}
      {cv && !feature_curve && !search && (
        <Offer
          title="How few features will do?"
          description="Cross-validate this model with only 1, 2, 3, 5 … features or sensors, chosen anew in each fold, to find the fewest that do as well as all."
          action="Rerun with the feature curve"
          changes={{ feature_curve: { method: null, by_sensor: null } }}
        />
      )}
      {feature_selection && <SelectionFrequencies selection={feature_selection} />}
      <FeatureWeights />
    </>
  );
}
