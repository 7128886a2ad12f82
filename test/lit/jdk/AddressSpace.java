// The VM runs where addresses are limited, or are not handed out as it asks.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: bash -c 'ulimit -v 2500000 && exec "$@"' - %hunch run -XX:MaxRAM=64g -cp %t AddressSpace fill | FileCheck %s
// RUN: bash -c 'ulimit -v 2500000 && exec "$@"' - not %hunch run -Xmx8g -cp %t AddressSpace 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED
// REFUSED: Could not reserve {{.*}} try a smaller -Xmx
// RUN: %jni-cc -shared -fPIC -o %t/libignore.so %S/Inputs/ignore_map_32bit.c
// RUN: cd %t && env LD_PRELOAD=./libignore.so %hunch run -Xbatch -cp %t AddressSpace | FileCheck %s
// CHECK: {{^}}4999950000
import java.util.ArrayList;
import java.util.List;

public class AddressSpace {
    public static void main(String[] args) {
        try {
            for (List<byte[]> blocks = new ArrayList<>(); args.length > 0; ) blocks.add(new byte[1 << 20]);
        } catch (OutOfMemoryError expected) {
        }
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += Integer.parseInt(Integer.toString(i));
        System.out.println(sum);
    }
}
