// Static finals, stable fields and fields that nothing has rewritten become constants.
//
// RUN: %build
// RUN: %observe -XX:-FoldUnchangedFields Constants | FileCheck %s --check-prefixes=CHECK,STABLE
// RUN: %observe -XX:-FoldUnchangedFields -XX:-FoldStableFields Constants \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %observe Constants | FileCheck %s --check-prefix=UNCHANGED
// RUN: %stats 'deoptimizations.invalidations == 1'
// UNCHANGED: return 42
// UNCHANGED-NEXT: warm: 42
// UNCHANGED-NEXT: changed: 63
public class Constants {
    static final int FIXED = Integer.parseInt("21");
    static final String TEXT = "hunch";
    static int variable = 2;

    // CHECK-LABEL: graph Constants::hotFinal(
    // CHECK-NOT: load_field
    // CHECK: [[VARIABLE:%[0-9]+]]:int = load_field Constants.variable
    // CHECK-NEXT: mul [[VARIABLE]], 21
    // CHECK: warm: 42
    // CHECK-NEXT: changed: 63
    static int hotFinal() {
        return FIXED * variable;
    }

    // The bytes of a string are stable.
    // CHECK-LABEL: graph Constants::hotStable(
    // STABLE-NOT: load_element
    // STABLE: return 117
    // OFF: load_element
    // CHECK: warm: u
    static char hotStable() {
        return TEXT.charAt(1);
    }

    public static void main(String[] args) {
        Phases.warm(() -> hotFinal());
        variable = 3;
        System.out.println("changed: " + hotFinal());
        Phases.warm(() -> hotStable());
    }
}
