package dev.pakfs.cli;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the short commands on the demo's patch, and packs and reads it in zstd and LZ4. It is used only to make the JVM's
 * class archive, which spares the commands the loading of their classes and the linking of their lambdas.
 */
final class CommandTraining {
    private static final List<String> COMMAND_LINES = List.of(
            "ls",
            "ls -l --include=*.uasset",
            "ls --json",
            "cat Shooter/Config/DefaultGame.ini",
            "cat /Game/Weapons/Rifle",
            "which /Game/Weapons/Rifle",
            "info",
            "inspect /Game/Weapons/Rifle",
            "show /Game/Weapons/Rifle",
            "extract -o stored --json",
            "extract -o stored",
            "extract -o decoded --view decoded",
            "pack -o zstd.utoc --codec zstd --no-store",
            "pack -o lz4.utoc --codec lz4 --no-store",
            "verify zstd.utoc lz4.utoc");

    private CommandTraining() {}

    /** The argument is the folder of the sample. Outputs go into the working folder. */
    public static void main(String[] arguments) {
        for (String line : COMMAND_LINES) {
            List<String> words = new ArrayList<>(List.of(line.split(" ")));
            words.add(arguments[0]);
            int status = Main.run(words, OutputStream.nullOutputStream(), System.err, false);
            if (status != 0) {
                System.exit(status);
            }
        }
    }
}
