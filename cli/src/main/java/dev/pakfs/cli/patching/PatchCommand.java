package dev.pakfs.cli.patching;

import dev.pakfs.cli.options.ExitCode;
import dev.pakfs.cli.print.Sizes;
import dev.pakfs.cli.print.Terminal;
import dev.pakfs.game.source.StagedPatch;
import dev.pakfs.patch.Patch;
import dev.pakfs.patch.convert.EditedFiles;
import dev.pakfs.patch.diff.Comparison;
import dev.pakfs.patch.inventory.Inventory;
import dev.pakfs.patch.inventory.JobContext;
import dev.pakfs.patch.pack.PackResult;
import dev.pakfs.patch.pack.ShippingOptions;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "patch",
        header = "Write the containers that turn one build into another.",
        description =
                "Each pakchunk of OLD gets a patch with its own formats and key, and a name that outranks it. The result is"
                        + " laid over OLD and checked against NEW before it takes its place.",
        footer = {
            "  pakfs patch 1.0/Paks 1.1/Paks -o patch",
            "  pakfs patch 1.0.snapshot Edits --partial -o Game/Content/Paks",
            "  pakfs patch Paks EditedJson --partial --mappings Game.usmap -o MyMod"
        })
final class PatchCommand extends BuildPairCommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Where the patch goes.")
    Path folder = Path.of("");

    @Mixin
    ShippingArguments shipping = new ShippingArguments();

    private record PatchJson(
            long checked,
            List<String> notRemoved,
            List<Patch.ContainerSummary> containers,
            List<String> stagedFiles,
            List<String> stagedRemovals,
            List<String> notes) {}

    @Override
    ShippingOptions shipping() throws PakfsException {
        return shipping.options();
    }

    @Override
    int run(Inventory before, Inventory after, PackResources resources, Terminal terminal) throws PakfsException {
        JobContext context = context(resources);
        EditedFiles edited = edits(before, after, context, terminal);
        Comparison comparison = compare(before, edited.over(after), context);
        Patch patch =
                resources.withOutputs(outputs -> Patch.write(comparison, edited, patchOptions(), folder, outputs));
        PackResult written = patch.written();
        if (json) {
            terminal.json(
                    PackSummary.json(written == null ? PackResult.NOTHING : written),
                    new PatchJson(
                            patch.checked(),
                            patch.notRemoved(),
                            patch.containers(),
                            patch.stagedFiles(),
                            patch.stagedRemovals(),
                            resources.notes()));
        } else if (written == null) {
            terminal.line(
                    patch.notRemoved().isEmpty()
                            ? "No content changed, so there is no patch."
                            : "Nothing changed that a patch can express, so there is none.");
        } else {
            if (!patch.containers().isEmpty()) {
                PackSummary.print(written, terminal);
            }
            if (!patch.stagedFiles().isEmpty() || !patch.stagedRemovals().isEmpty()) {
                terminal.line("Staged files: " + patch.stagedFiles().size() + " in "
                        + folder.resolve(StagedPatch.FOLDER) + ", and "
                        + patch.stagedRemovals().size() + " to remove, listed in " + folder.resolve(StagedPatch.FILE));
            }
            terminal.line("Checked " + Sizes.count(patch.checked(), "file")
                    + ": the old build with this patch " + (partial ? "has all the edits" : "equals the new one")
                    + (patch.notRemoved().isEmpty() ? "." : ", but for the removals."));
        }
        return ExitCode.DONE;
    }
}
