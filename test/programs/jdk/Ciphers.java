import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

// The library's own methods are compiled too, since they hold the calls that are replaced.
// OWN: com.sun.crypto.provider.*::encrypt* com.sun.crypto.provider.*::decrypt* com.sun.crypto.provider.*::crypt
// OWN: com.sun.crypto.provider.GHASH::update
public class Ciphers {
    static final Random RANDOM = new Random(1);

    static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    static void start(Cipher cipher, int way, String mode, SecretKeySpec key, byte[] iv) throws Exception {
        if (mode.equals("ECB")) cipher.init(way, key);
        else cipher.init(way, key, mode.equals("GCM") ? new GCMParameterSpec(128, iv) : new IvParameterSpec(iv));
    }

    /** Encrypts in three uneven pieces, and decrypts in place. */
    static int roundTrip(Cipher cipher, String mode, SecretKeySpec key) throws Exception {
        byte[] iv = bytes(cipher.getBlockSize());
        // A counter soon carries through this many bytes.
        Arrays.fill(iv, RANDOM.nextInt(iv.length), iv.length - 1, (byte) -1);
        iv[iv.length - 1] |= 0xf8;
        byte[] plain = bytes(RANDOM.nextInt(420));
        byte[] buffer = new byte[plain.length + 40];
        int first = RANDOM.nextInt(plain.length / 8 + 1);
        int second = RANDOM.nextInt(plain.length - first + 1);

        start(cipher, Cipher.ENCRYPT_MODE, mode, key, iv);
        int end = 3 + cipher.update(plain, 0, first, buffer, 3);
        end += cipher.update(plain, first, second, buffer, end);
        end += cipher.doFinal(plain, first + second, plain.length - first - second, buffer, end);
        int hash = Arrays.hashCode(buffer);

        start(cipher, Cipher.DECRYPT_MODE, mode, key, iv);
        int count = cipher.doFinal(buffer, 3, end - 3, buffer, 3);
        if (!Arrays.equals(plain, 0, plain.length, buffer, 3, 3 + count)) throw new AssertionError(mode);
        return hash;
    }

    static void run(String algorithm, String mode, String padding, int... keySizes) throws Exception {
        Cipher cipher = Cipher.getInstance(algorithm + "/" + mode + "/" + padding);
        int hash = 0;
        for (int size : keySizes) {
            SecretKeySpec key = new SecretKeySpec(bytes(size), algorithm);
            for (int i = 0; i < 40; i++) hash = hash * 31 + roundTrip(cipher, mode, key);
        }
        System.out.println(algorithm + " " + mode + " " + hash);
    }

    public static void main(String[] args) throws Exception {
        for (String mode : new String[] {"ECB", "CBC", "CTR", "CFB", "GCM"}) {
            String padding = mode.endsWith("CB") || mode.equals("CBC") ? "PKCS5Padding" : "NoPadding";
            run("AES", mode, padding, 16, 24, 32);
            if (!mode.equals("GCM")) run("DES", mode, padding, 8);
        }
    }
}
