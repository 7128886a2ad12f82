// A soft referent that goes unused lives for SoftRefLRUPolicyMSPerMB for each free MiB, and never costs the heap.
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xmx256m -cp %t SoftReferences | grep -x "idle kept true, under pressure false"
// RUN: %hunch run -Xmx256m -XX:SoftRefLRUPolicyMSPerMB=0 -cp %t SoftReferences \
// RUN:   | grep -x "idle kept false, under pressure false"

import java.lang.ref.SoftReference;

public class SoftReferences {
    static Object sink;

    public static void main(String[] args) throws Exception {
        SoftReference<Object> idle = new SoftReference<>(new byte[150 << 20]);
        for (int i = 0; i < 3; i++) {
            Thread.sleep(5);
            System.gc();
        }
        boolean isKept = !idle.refersTo(null);
        sink = new byte[150 << 20];
        System.out.println("idle kept " + isKept + ", under pressure " + !idle.refersTo(null));
    }
}
