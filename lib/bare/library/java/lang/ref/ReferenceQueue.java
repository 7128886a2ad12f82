package java.lang.ref;

public class ReferenceQueue<T> {
    /** The collector adds to the front, at any safepoint. */
    private volatile Reference<?> first;
    /** Those that `poll` has taken over, so that it never changes a list that the collector may be adding to. */
    private Reference<?> taken;

    public ReferenceQueue() {}

    @SuppressWarnings("unchecked")
    public Reference<? extends T> poll() {
        if (taken == null && first != null) taken = takeAll();
        Reference<?> reference = taken;
        if (reference != null) taken = reference.unlink();
        return (Reference<? extends T>) reference;
    }

    private native Reference<?> takeAll();
}
