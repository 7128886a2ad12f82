// The machine code keeps the usual path straight, and puts rare paths and traps after its return.
//
// RUN: %build
// RUN: %observe '-XX:PrintIR=None::none' '-XX:PrintAssembly=*::hot*' Layout | FileCheck %s
// RUN: %hunch run -Xcomp -XX:TieredStopAtLevel=1 -XX:CompileCommand=compileonly,Layout::hot* \
// RUN:   -XX:PrintAssembly=Layout::hotRare -cp %t Layout | FileCheck %s --check-prefix=BASELINE
public class Layout {
    static int calls;
    static int rare;
    int value = 5;

    // CHECK-LABEL: code Layout::hotRare(LLayout;I)I at tier 4
    // CHECK-NOT: 0x7777
    // CHECK: ; on null, goes to
    // CHECK-NOT: 0x7777
    // CHECK: ret
    // CHECK-DAG: 0x7777
    // CHECK-DAG: call {{.*}} ; Layout.java:[[#@LINE+7]] non_null@Layout::hotRare:
    // CHECK: warm: 5
    //
    // BASELINE: code Layout::hotRare(LLayout;I)I at tier 1
    // BASELINE: 0x1f4
    static int hotRare(Layout object, int call) {
        if (call % 500 == 0) rare += 0x7777;
        return object.value;
    }

    public static void main(String[] args) {
        Layout object = new Layout();
        Phases.warm(() -> hotRare(object, ++calls));
    }
}
