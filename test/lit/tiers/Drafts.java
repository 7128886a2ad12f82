// Tier 4 first drafts a method, and LLVM polishes it if it stays hot.
//
// RUN: %build
// DEFINE: %{drafts} = %watch -XX:+UseDrafts -XX:-TieredCompilation -XX:CompileThreshold=1000 -XX:PolishThreshold=1000
// RUN: %{drafts} Drafts calls 2000 | FileCheck %s --check-prefix=WARM --implicit-check-not=hotStep
// WARM: 4 Drafts::hotStep {{.*}} draft
// WARM: sum 3998000
//
// RUN: %{drafts} -XX:+CITime Drafts calls 100000 | FileCheck %s --check-prefix=HOT
// RUN: %stats 'compilations.drafts == 2' 'compilations.by_tier.4 == 3' 'deoptimizations.total == 0'
// RUN: grep -c '"draft":true' %t/log | grep -x 2
// HOT:      1 4 Drafts::hotStep {{.*}} draft{{$}}
// HOT-NEXT: 2 4 Drafts::hotStep {{.*}} draft with probes
// HOT-NEXT: 1 4 Drafts::hotStep {{.*}} made not entrant: it was given probes
// HOT-NEXT: 3 4 Drafts::hotStep ({{[0-9]+}} bytes){{$}}
// HOT-NEXT: 2 4 Drafts::hotStep {{.*}} made not entrant: it was polished
// HOT-NEXT: sum 9999900000
// HOT:      drafts 2
// HOT-NEXT: LLVM 1
//
// A program that waits for its code gets LLVM's at once, and so does one that asks to see LLVM's work.
// RUN: %watch Drafts calls 100000 && %stats 'compilations.drafts == 0' 'compilations.by_tier.4 == 1'
// RUN: %{drafts} -XX:PrintLLVM=Drafts::hotStep Drafts calls 2000 | grep '^define'
// RUN: %{drafts} -XX:UseAVX=1 Drafts calls 2000 && %stats 'compilations.drafts == 0' 'compilations.by_tier.4 == 1'
//
// A running loop moves from its draft to the polished code.
// RUN: %{drafts} Drafts loop 1 | FileCheck %s --check-prefix=LOOP
// RUN: %stats 'compilations.osr == 3' 'compilations.frames_out_of_drafts == 2' 'deoptimizations.by_reason.invalidated == 0'
// LOOP:      1 % 4 Drafts::hotLoop {{.*}} draft
// LOOP-NEXT: 2 % 4 Drafts::hotLoop {{.*}} draft with probes
// LOOP:      3 % 4 Drafts::hotLoop
// LOOP:      sum 1799999970000000
//
// So does one that a call has begun in the draft of the whole method, by way of a compilation of its own.
// RUN: %{drafts} Drafts loop 1100 | FileCheck %s --check-prefix=LINGER
// LINGER: 1 4 Drafts::hotLoop {{.*}} draft
// LINGER: 1 4 Drafts::hotLoop {{.*}} it was given probes
// LINGER: % 4 Drafts::hotLoop
// LINGER: sum 1799999970000000
// RUN: %{drafts} -XX:-UseOnStackReplacement Drafts loop 1100 && %stats 'compilations.frames_out_of_drafts == 0'
//
// Each kind of bet on what the draft saw has a switch.
// DEFINE: %{settled} = Drafts settled 100000 && grep -o '"kind":"\(settled\|narrow\)_[a-z]*' %t/log | sort -u | cut -d_ -f2 | xargs | grep -x
// RUN: %{drafts} %{settled} 'operands branch length type value'
// RUN: %{drafts} -XX:-BetOnSettledBranches -XX:-BetOnNarrowOperands %{settled} 'length type value'
// RUN: %{drafts} -XX:-BetOnSettledTypes -XX:-BetOnSettledLengths %{settled} 'operands branch value'
// RUN: %{drafts} -XX:-BetOnSettledValues %{settled} 'operands branch length type'
// RUN: %{drafts} -XX:-ProfileDrafts Drafts settled 100000 && %stats 'compilations.by_tier.4 == 2'
// RUN: not grep '"kind":"\(settled\|narrow\)_' %t/log
//
// Only the second draft pays for probes.
// RUN: %{drafts} -XX:PrintIR=Drafts::hotSettled Drafts settled 2000 | not grep -w probe
// RUN: %{drafts} -XX:PrintIR=Drafts::hotSettled Drafts settled 100000 | grep -w probe
//
// Baseline code comes sooner if another thread makes it, unless the user has chosen a threshold.
// DEFINE: %{scaling} = -XX:+PrintFlagsFinal -version | grep Tier3ThresholdScaling | grep -w
// RUN: %hunch run %{scaling} '0.250*'
// RUN: %hunch run -XX:Tier3InvocationThreshold=200 %{scaling} '1\(.0*\)\?'
// RUN: %watch Drafts calls 100 && %stats 'compilations.total == 0'
// RUN: %watch -XX:Tier3ThresholdScaling=0.25 Drafts calls 100 && %stats 'compilations.by_tier.3 == 1'
public class Drafts {
    static final Number[] NUMBERS = {1, 2L, 3f, 4d, (short) 5, (byte) 6};

    static long hotStep(long sum, int i) { return sum + 2L * i; }

    static long hotLoop(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) sum += i;
        return sum;
    }

    static long hotSettled(int kind, long x) {
        return (kind == 0 ? 1 : 2) + NUMBERS[kind].intValue() + new int[kind + 1].length + (int) x / (kind + 3) + 1000 % (x + 1);
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[1]);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            switch (args[0]) {
                case "calls" -> sum = hotStep(sum, i);
                case "loop" -> sum = hotLoop(i == count - 1 ? 60_000_000 : i & 1);
                default -> sum += hotSettled(i < 500 ? i % NUMBERS.length : 0, i);
            }
        }
        System.out.println("sum " + sum);
    }
}
