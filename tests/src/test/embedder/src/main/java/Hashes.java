import dev.pakfs.api.Pakfs;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Prints the hash, size and path of each file. Takes a Paks folder, and any key files. */
public class Hashes {
    public static void main(String[] arguments) throws Exception {
        Pakfs.Builder builder = Pakfs.builder().source(Path.of(arguments[0]));
        for (int i = 1; i < arguments.length; i++) {
            builder.keyFile(Path.of(arguments[i]));
        }
        try (FileSystem build = builder.open();
                var paths = Files.walk(build.getPath(""))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                System.out.println(HexFormat.of().formatHex(hash) + "  " + Files.size(file) + "  " + file);
            }
        }
    }
}
