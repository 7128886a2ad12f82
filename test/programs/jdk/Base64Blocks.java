import java.util.*;

// The library's own methods are compiled, since they hold the calls that are replaced.
// OWN: java.util.Base64*::encode0 java.util.Base64*::decode0
public class Base64Blocks {
    static int decode(Base64.Decoder decoder, byte[] text) {
        byte[] bytes = new byte[text.length];
        try {
            return decoder.decode(text, bytes) + Arrays.hashCode(bytes) + Arrays.hashCode(decoder.decode(text));
        } catch (IllegalArgumentException e) {
            return e.getMessage().hashCode() + Arrays.hashCode(bytes);
        }
    }

    public static void main(String[] args) {
        Base64.Encoder[] encoders = {Base64.getEncoder(), Base64.getUrlEncoder().withoutPadding(), Base64.getMimeEncoder()};
        Base64.Decoder[] decoders = {Base64.getDecoder(), Base64.getUrlDecoder(), Base64.getMimeDecoder()};
        Random random = new Random(1);
        for (int kind = 0; kind < encoders.length; kind++) {
            int hash = 0;
            for (int i = 0; i < 1024; i++) {
                byte[] bytes = new byte[i % 151];
                random.nextBytes(bytes);
                byte[] text = encoders[kind].encode(bytes);
                hash = hash * 31 + Arrays.hashCode(text) + decode(decoders[kind], text);
                if (text.length > 0) text[random.nextInt(text.length)] = (byte) i;
                hash = hash * 31 + decode(decoders[kind], text);
            }
            System.out.println(hash);
        }
    }
}
