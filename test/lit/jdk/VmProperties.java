// The command line cannot change what the VM says about itself, or set the properties that stand for other options.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -cp %t VmProperties > %t/expected
// RUN: %hunch run -cp %t -Djava.vm.name=x -Djava.vm.vendor=x -Djava.vm.version=x -Djava.vm.info=x -Djdk.debug=x \
// RUN:   -Djava.vm.specification.name=x -Djava.vm.specification.vendor=x -Djava.vm.specification.version=x \
// RUN:   -Dsun.management.compiler=x -Dsun.nio.MaxDirectMemorySize=1 -Djdk.boot.class.path.append=%t \
// RUN:   -Djdk.module.addmods.0=x -Djdk.module.limitmods=x VmProperties 2> %t/errors | diff %t/expected -
// RUN: FileCheck %s --check-prefix=WARNING < %t/errors
// WARNING: -Djdk.module.addmods.0 is ignored: use --add-modules=

// RUN: %hunch run -cp %t -Dsun.boot.library.path=/more -Djdk.module.pathway=x VmProperties | FileCheck %s
// CHECK: java.vm.name=Hunch
// CHECK: jdk.module.pathway=x
// CHECK: sun.boot.library.path={{.+}}/lib:/more

public class VmProperties {
    public static void main(String[] args) {
        new java.util.TreeMap<>(System.getProperties()).forEach((key, value) -> System.out.println(key + "=" + value));
        System.out.println(java.nio.ByteBuffer.allocateDirect(100));
        System.out.println("on the boot path: " + (VmProperties.class.getClassLoader() == null));
    }
}
