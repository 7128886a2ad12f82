// OPTIONS: -Xmx32m
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Soft, weak and phantom references, cleaners, finalizers and the weakness of interned strings. */
public class References {
    static final CountDownLatch FINALIZED = new CountDownLatch(1);
    static volatile Object resurrected;

    static class Phoenix {
        final int[] payload = {42};
        @Override @SuppressWarnings("deprecation") protected void finalize() {
            resurrected = this;
            FINALIZED.countDown();
        }
    }

    static void collectUntil(CountDownLatch latch) throws InterruptedException {
        do System.gc(); while (!latch.await(20, TimeUnit.MILLISECONDS));
    }

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object kept = new Object();
        Reference<Object> strong = new WeakReference<>(kept, queue);
        Reference<Object> weak = new WeakReference<>(new Object(), queue);
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
        Reference<String> interned = new WeakReference<>(("interned" + args.length).intern());
        System.gc();
        System.out.println(Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)));
        System.out.println(strong.refersTo(kept) + " " + weak.get() + " " + phantom.refersTo(null) + " " + interned.get());

        Reference<Object> cleared = new WeakReference<>(new Phoenix());
        collectUntil(FINALIZED);
        System.out.println(((Phoenix) resurrected).payload[0] + " " + cleared.get());

        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        collectUntil(cleaned);

        // Four times the heap, which fits only if soft references give way.
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 128; i++) cache.add(new SoftReference<>(new byte[1 << 20]));
        System.out.println(cache.stream().anyMatch(each -> each.get() == null));
    }
}
