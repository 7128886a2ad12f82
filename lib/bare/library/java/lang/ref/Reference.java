package java.lang.ref;

public abstract class Reference<T> {
    // The collector clears the first, and then puts the reference in its queue through the others.
    private T referent;
    private ReferenceQueue<? super T> queue;
    private Reference<?> next;

    Reference(T referent, ReferenceQueue<? super T> queue) {
        this.referent = referent;
        this.queue = queue;
    }

    public T get() {
        return referent;
    }

    public void clear() {
        referent = null;
    }

    /** Takes it off the front of its queue, and returns the rest. */
    final Reference<?> unlink() {
        Reference<?> rest = next;
        next = null;
        return rest;
    }
}
