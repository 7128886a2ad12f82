// Volatile accesses and the publication of final fields keep their ordering through both optimizers.
//
// RUN: %build
// RUN: %observe '-XX:PrintLLVM=*::hot*' MemoryModel | FileCheck %s
public class MemoryModel {
    volatile int flag;
    int plain;

    // CHECK-LABEL: graph MemoryModel::hotVolatile(
    // CHECK: store_field MemoryModel.flag {{.*}} volatile
    // CHECK-COUNT-2: load_field MemoryModel.flag {{.*}} volatile
    // CHECK: define
    // CHECK: store atomic {{.*}} seq_cst
    // CHECK-COUNT-2: load atomic {{.*}}i32, {{.*}} seq_cst
    // CHECK: warm: 6
    int hotVolatile(int x) {
        flag = x;
        return flag + flag;
    }

    // CHECK-LABEL: graph MemoryModel::hotPlain(
    // CHECK-NOT: {{seq_cst|fence}}
    // CHECK: warm: 6
    int hotPlain(int x) {
        plain = x;
        return plain + plain;
    }

    record Box(int value) {}

    Box shared;

    // CHECK-LABEL: graph MemoryModel::hotPublish(
    // CHECK: store_field MemoryModel$Box.value [[BOX:%[0-9]+]],
    // CHECK-NEXT: publish [[BOX]]
    // CHECK: store_field MemoryModel.shared
    // CHECK: define
    // CHECK: store {{.*}}i32 12345
    // CHECK-NEXT: call void @hunch.publish()
    // CHECK: store {{.*}}ptr addrspace(271) %{{.*}}, ptr addrspace(1)
    // CHECK: warm: 12345
    Box hotPublish() {
        return shared = new Box(12345);
    }

    public static void main(String[] args) {
        MemoryModel model = new MemoryModel();
        Phases.warm(() -> model.hotVolatile(3));
        Phases.warm(() -> model.hotPlain(3));
        Phases.warm(() -> model.hotPublish().value());
    }
}
