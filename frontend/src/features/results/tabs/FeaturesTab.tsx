import { useResult } from "@/components/result/context";

import { FeatureCurve } from "../FeatureCurve";
import { FeatureWeights } from "../FeatureWeights";
import { Offer } from "../Offer";
import { SelectionFrequencies } from "../SelectionFrequencies";

export function FeaturesTab() {
  const { feature_curve, feature_selection, cv } = useResult().result;
  return (
    <>
      {feature_curve && <FeatureCurve curve={feature_curve} />}
      {cv && !feature_curve && (
        <Offer
          title="How few features will do?"
          description="Cross-validate this model with only the best 1, 2, 3, 5 … features, chosen anew in each fold, to see which of them matter."
          action="Rerun with the feature curve"
          changes={{ feature_curve: true }}
        />
      )}
      {feature_selection && <SelectionFrequencies selection={feature_selection} />}
      <FeatureWeights />
    </>
  );
}
