package dev.pakfs.cli.options;

import dev.pakfs.asset.graph.PackageGraph;
import dev.pakfs.asset.object.ObjectDecoder;
import dev.pakfs.asset.object.schema.Mappings;
import dev.pakfs.asset.reference.SoftReferences;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.vfs.io.DistinctWarnings;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that reads the values inside packages. */
public final class DecodeArguments {
    private static final String VARIABLE = "PAKFS_MAPPINGS";

    @Option(
            names = "--mappings",
            paramLabel = "FILE",
            order = 40,
            description = "The game's .usmap, for unversioned properties. Also " + VARIABLE + ".")
    private @Nullable Path file;

    private @Nullable Consumer<String> warnings;
    private @Nullable Mappings mappings;

    /** Whether the option itself was given. */
    public boolean isGiven() {
        return file != null;
    }

    /** The file is read only at the first call, since it may be a pipe. */
    public synchronized Mappings mappings() throws PakfsException {
        if (mappings == null) {
            String variable = System.getenv().getOrDefault(VARIABLE, "");
            mappings = file != null
                    ? Mappings.read(file)
                    : variable.isEmpty() ? Mappings.NONE : Mappings.read(Path.of(variable));
        }
        return mappings;
    }

    /** A command may decode several builds, which usually lack the same things, so each warning is given once. */
    public synchronized Consumer<String> warnings(Terminal terminal) {
        if (warnings == null) {
            warnings = new DistinctWarnings(terminal::warn);
        }
        return warnings;
    }

    public SoftReferences softReferences(PackageGraph graph, BuildArguments opening, Terminal terminal)
            throws PakfsException {
        return new SoftReferences(graph, mappings(), opening.engineVersion(), warnings(terminal));
    }

    public ObjectDecoder decoder(PackageGraph graph, BuildArguments opening, Terminal terminal) throws PakfsException {
        return new ObjectDecoder(graph, mappings(), opening.engineVersion(), warnings(terminal));
    }
}
