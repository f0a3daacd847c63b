package dev.pakfs.cli.mounting;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.options.Subcommand;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.keys.Keys;
import dev.pakfs.game.source.Source;
import dev.pakfs.mount.daemon.LayerChange;
import dev.pakfs.mount.daemon.Mounts;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyRing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "layer",
        header = "Add a layer to a live mount, or remove one.",
        customSynopsis = "pakfs layer add|remove [OPTIONS] DIR SOURCE",
        description = "The change is made in one step, and files that are open keep their bytes. Adding a source that"
                + " is already there reads it anew.",
        footer = {"  pakfs layer add mnt Hotfix_1_P.pak", "  pakfs layer remove mnt Hotfix_1_P.pak"})
final class LayerCommand extends Subcommand {
    enum Action {
        ADD,
        REMOVE
    }

    @Parameters(index = "0", paramLabel = "add|remove", description = "What to do.")
    Action action = Action.ADD;

    @Parameters(index = "1", paramLabel = "DIR", description = "A mount point.")
    String directory = "";

    @Parameters(
            index = "2",
            paramLabel = "SOURCE",
            description = "As for mount. To remove one, its name in status will do.")
    String source = "";

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "An AES key, beside those of the mount. Repeatable; also PAKFS_KEYS.")
    List<String> keys = new ArrayList<>();

    @Option(names = "--keys", paramLabel = "FILE", description = "A file of keys.")
    List<Path> keyFiles = new ArrayList<>();

    @Override
    public int run(Terminal terminal) throws PakfsException {
        Source parsed = Source.parse(source);
        // A name that is no file here may still be that of a layer.
        boolean isPath =
                parsed.url() == null && (action == Action.ADD || Files.exists(parsed.path()) || source.startsWith("."));
        String absolute = isPath ? Path.of(source).toAbsolutePath().toString() : source;
        KeyRing ring = Keys.gather(keys, keyFiles, System.getenv(Keys.VARIABLE));
        new Mounts().change(directory, new LayerChange(action == Action.ADD, absolute, ring), terminal::warn);
        return ExitCode.DONE;
    }
}
