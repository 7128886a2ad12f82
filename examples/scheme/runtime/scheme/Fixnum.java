package scheme;

import hunch.Speculation.ForceInline;
import java.math.BigInteger;

/** An integer that fits in a long. Any other is a BigInteger. Nothing may depend on which object holds a number. */
public final class Fixnum {
    final long value;

    @ForceInline Fixnum(long value) { this.value = value; }

    @Override public boolean equals(Object other) { return other instanceof Fixnum && ((Fixnum) other).value == value; }
    @Override public int hashCode() { return (int) (value ^ value >>> 32); }
}
