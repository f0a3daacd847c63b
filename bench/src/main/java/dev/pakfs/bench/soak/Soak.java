package dev.pakfs.bench.soak;

import dev.pakfs.vfs.io.TaskPool;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** The entry of {@code scripts/soak}: soaks a mount of each {@link SoakSetup}, all at the same time. */
public final class Soak {
    private Soak() {}

    /** The arguments are the launcher, an empty folder to work in, and the seconds. */
    public static void main(String[] arguments) throws IOException {
        List<String> faults =
                run(Path.of(arguments[0]), Path.of(arguments[1]), Integer.parseInt(arguments[2]), System.out);
        faults.forEach(fault -> System.out.println("FAULT: " + fault));
        if (faults.isEmpty()) {
            System.out.println("Clean: no wrong byte, no lost write, no hang and no growth.");
        }
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    /** Gives the faults. A mount's soak stops at its first one, and the others go on. */
    public static List<String> run(Path launcher, Path work, int seconds, PrintStream out) throws IOException {
        out.printf(
                "%d seconds, with a cache of %s. Each daemon at rest after each round:%n",
                seconds, SoakMount.CACHE_SIZE);
        out.println(MountSoak.HEADINGS);
        // Both back ends share a view's layers. Only the kernel one ever mounts the layer that gets damaged.
        var containers = new SoakLayers(work.resolve("containers"), false);
        var staged = new SoakLayers(work.resolve("staged"), true);
        List<SoakSetup> setups = List.of(SoakSetup.values());
        return TaskPool.map(
                        setups,
                        setups.size(),
                        setup -> MountSoak.run(
                                setup,
                                setup.isBuildView() ? staged : containers,
                                launcher,
                                work.resolve(setup.label()),
                                seconds,
                                out))
                .stream()
                .flatMap(List::stream)
                .toList();
    }
}
