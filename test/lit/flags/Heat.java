// The flags that say when a loop is compiled.
//
// RUN: %build
// DEFINE: %{none} = %stats 'compilations.total == 0'
// The loop has 5,000 iterations, and is compiled after CompileThreshold times the difference of the two shares.
// RUN: %optimize -XX:OnStackReplacePercentage=520 Heat && %stats 'compilations.osr == 1'
// RUN: %optimize -XX:OnStackReplacePercentage=620 Heat && %{none}
// RUN: %optimize -XX:OnStackReplacePercentage=520 -XX:InterpreterProfilePercentage=0 Heat && %{none}
//
// RUN: %optimize -XX:+CITime Heat | FileCheck %s --check-prefix=TIMES
// RUN: %optimize Heat | count 0
// TIMES: tier compilations bytes
// TIMES: {{^ *}}4 1 24
//
// DEFINE: %{sample} = %run -Xbatch -XX:HotSpotDetection=sampling -XX:SamplingIntervalMicros=100
// RUN: %{sample} -XX:Tier4SampleThreshold=1 Heat long && %stats 'compilations.by_tier.4 >= 1'
// RUN: %{sample} -XX:Tier4SampleThreshold=1000000 Heat long
// RUN: %stats 'compilations.by_tier.3 >= 1' 'compilations.by_tier.4 == 0'
// RUN: %{sample} -XX:Tier3SampleThreshold=1000000 Heat long && %{none}
public class Heat {
    static int hot(int iterations) {
        int hash = 0;
        for (int i = 0; i < iterations; i++) {
            hash = hash * 31 + i;
        }
        return hash;
    }

    public static void main(String[] args) {
        hot(args.length == 0 ? 5000 : 100_000_000);
    }
}
