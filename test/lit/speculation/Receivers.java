// Calls with several receivers: up to four are inlined, and a receiver that keeps changing stops costing traps.
//
// RUN: %build
// RUN: %observe Receivers | FileCheck %s
// RUN: %stats 'deoptimizations.by_reason.polymorphic == 2'
//
// RUN: %observe Receivers restless | FileCheck %s --check-prefix=RESTLESS
// RUN: %stats 'deoptimizations.total == 2'
//
// RUN: %observe -XX:-IncrementalInline Receivers | FileCheck %s --check-prefix=OFF --implicit-check-not=inferred_type
// OFF-LABEL: graph Receivers::hotInferred(
// OFF: invoke
// OFF: warm: 2
public class Receivers {
    abstract static class Digit {
        abstract int value();

        int base() { return 10; }
    }

    static class One extends Digit { int value() { return 1; } }
    static class Two extends Digit { int value() { return 2; } }
    static class Three extends Digit { int value() { return 3; } }
    static class Four extends Digit { int value() { return 4; } }
    static class Five extends Digit { int value() { return 5; } }

    static class Hex extends Digit {
        int value() { return 15; }
        int base() { return 16; }
    }

    static final Digit[] ALL = {new One(), new Two(), new Three(), new Four(), new Five(), new Hex()};

    // CHECK-LABEL: graph Receivers::hotFour(
    // CHECK-NOT: invoke
    // CHECK: bet polymorphic_call
    // CHECK-NOT: invoke
    // CHECK: warm: 10
    // CHECK-NEXT: deoptimize Receivers::hotFour {{.*}}: polymorphic at
    // CHECK-NEXT: changed: 5
    // CHECK-NOT: bet polymorphic_call
    // CHECK: dispatch Receivers$Digit::value
    // CHECK: settled: 10 5
    static int hotFour(Digit digit) {
        return digit.value();
    }

    // Five classes share the method, so the guard is on that.
    // CHECK-LABEL: graph Receivers::hotShared(
    // CHECK: dispatch Receivers$Digit::base
    // CHECK: bet same_method
    // CHECK-NEXT: return 10
    // CHECK: warm: 30
    // CHECK-NEXT: deoptimize Receivers::hotShared {{.*}}: polymorphic at
    // CHECK-NEXT: changed: 16
    // CHECK: settled: 30 16
    static int hotShared(Digit digit) {
        return digit.base();
    }

    // The common receiver is inlined, and the many others take a call.
    // CHECK-LABEL: graph Receivers::hotDominant(
    // CHECK: equal {{.*}}, @Receivers$One
    // CHECK-NOT: bet {{.*}}morphic
    // CHECK: invoke
    // CHECK: warm: 80
    static int hotDominant(Digit digit) {
        return digit.value();
    }

    static class Holder {
        Digit digit;

        int read() { return digit.value(); }
    }

    // The class of the receiver shows only when the load has been matched with the store.
    // CHECK-LABEL: graph Receivers::hotInferred(
    // CHECK-NOT: invoke
    // CHECK: return 2
    // CHECK: warm: 2
    static int hotInferred() {
        Holder holder = new Holder();
        holder.digit = new Two();
        return holder.read();
    }

    // RESTLESS: bet monomorphic_call
    // RESTLESS: bet bimorphic_call
    // RESTLESS: total: 600000
    static int hotRestless(Digit digit) {
        return digit.value();
    }

    static int mostlyOnes() {
        int sum = 0;
        for (int i = 0; i < 50; i++) sum += hotDominant(ALL[0]);
        for (Digit digit : ALL) sum += hotDominant(digit);
        return sum;
    }

    public static void main(String[] args) {
        if (args.length > 0) {
            int total = 0;
            for (int i = 0; i < 120_000; i++) total += hotRestless(ALL[i / 2000 % ALL.length]);
            System.out.println("total: " + total);
            return;
        }
        Phases.change(() -> hotFour(ALL[0]) + hotFour(ALL[1]) + hotFour(ALL[2]) + hotFour(ALL[3]), () -> hotFour(ALL[4]));
        Phases.change(() -> hotShared(ALL[0]) + hotShared(ALL[1]) + hotShared(ALL[4]), () -> hotShared(ALL[5]));
        Phases.warm(() -> mostlyOnes());
        Holder holder = new Holder();
        for (int i = 0; i < 60_000; i++) {
            holder.digit = ALL[i % ALL.length];
            holder.read();
        }
        Phases.warm(() -> hotInferred());
    }
}
