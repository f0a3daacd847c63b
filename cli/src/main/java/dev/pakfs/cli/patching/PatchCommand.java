package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.patch.Patch;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.PackageConversion;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "patch",
        header = "Write the containers that turn one build into another.",
        description =
                "Changed packages go in whole, in the formats of OLD and under a name that outranks it. The result is"
                        + " laid over OLD and checked against NEW before it takes its place.",
        footer = {
            "  pakfs patch 1.0/Paks 1.1/Paks -o patch",
            "  pakfs patch 1.0.snapshot Edits --partial -o Game/Content/Paks"
        })
final class PatchCommand extends BuildPairCommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Where the patch goes.")
    Path folder = Path.of("");

    @Option(names = "--keep-names", description = PackCommand.KEEP_NAMES)
    boolean keepNames;

    private record PatchJson(long checked, List<String> notRemoved) {}

    @Override
    int run(Inventory before, Inventory after, PackResources resources, Terminal terminal) throws PakfsException {
        JobContext context = context(resources);
        var comparison = new Comparison(
                before, PackageConversion.forPatch(before, after, partial, keepNames, context), partial, context);
        Patch patch = resources.withOutputs(outputs -> Patch.write(comparison, folder, outputs));
        PackResult written = patch.written();
        if (json) {
            terminal.json(
                    PackSummary.json(written == null ? PackResult.NOTHING : written),
                    new PatchJson(patch.checked(), patch.notRemoved()));
        } else if (written == null) {
            terminal.line(
                    patch.notRemoved().isEmpty()
                            ? "No content changed, so there is no patch."
                            : "Nothing changed that a patch can express, so there is none.");
        } else {
            PackSummary.print(written, terminal);
            terminal.line("Checked " + Sizes.count(patch.checked(), "file")
                    + ": the old build with this patch " + (partial ? "has all the edits" : "equals the new one")
                    + (patch.notRemoved().isEmpty() ? "." : ", but for the removals."));
        }
        return ExitCode.DONE;
    }
}
