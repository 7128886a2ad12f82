import java.security.GeneralSecurityException;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Messages of up to 4 KiB, encrypted and decrypted with AES in three modes. */
public class Ciphers extends Benchmark {
    private final byte[] data = new byte[4096];

    {
        Rng rng = new Rng(11);
        for (int i = 0; i < data.length; i++) {
            data[i] = (byte) rng.nextInt(256);
        }
    }

    Ciphers() {
        super(40, 8250982156511475668L);
    }

    private long exchange(String mode) throws GeneralSecurityException {
        Cipher sender = Cipher.getInstance("AES/" + mode);
        Cipher receiver = Cipher.getInstance("AES/" + mode);
        SecretKeySpec key = new SecretKeySpec(data, 0, 32, "AES");
        long summary = 0;
        for (int length = 100; length < data.length; length += 61) {
            AlgorithmParameterSpec iv = mode.startsWith("GCM")
                    ? new GCMParameterSpec(128, data, length / 2, 12)
                    : new IvParameterSpec(data, length / 2, 16);
            sender.init(Cipher.ENCRYPT_MODE, key, iv);
            receiver.init(Cipher.DECRYPT_MODE, key, iv);
            byte[] sealed = sender.doFinal(data, 0, length);
            summary = summary * 31 + sealed[sealed.length - 1] + receiver.doFinal(sealed)[length - 1];
        }
        return summary;
    }

    @Override
    long round() {
        try {
            return exchange("CBC/PKCS5Padding") + exchange("CTR/NoPadding") + exchange("GCM/NoPadding");
        } catch (GeneralSecurityException failure) {
            throw new AssertionError(failure);
        }
    }

    public static void main(String[] args) {
        new Ciphers().measure(args);
    }
}
