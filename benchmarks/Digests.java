import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.CRC32;

/** Checksums and codecs of the class library, for which HotSpot has hand-written machine code. */
public class Digests extends Benchmark {
    private final byte[] data = new byte[100_000];

    {
        Rng rng = new Rng(5);
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) rng.nextInt(256);
        }
    }

    Digests() {
        super(25, 933447876328L);
    }

    @Override
    long round() {
        long summary = 0;
        for (String algorithm : new String[] {"SHA-256", "SHA-1", "MD5"}) {
            try {
                summary = summary * 31 + Arrays.hashCode(MessageDigest.getInstance(algorithm).digest(data));
            } catch (NoSuchAlgorithmException missing) {
                throw new AssertionError(missing);
            }
        }
        CRC32 crc = new CRC32();
        crc.update(Base64.getDecoder().decode(Base64.getEncoder().encode(data)));
        return summary + crc.getValue();
    }

    public static void main(String[] args) {
        new Digests().measure(args);
    }
}
