package dev.pakfs.cli.options;

import picocli.CommandLine.Mixin;

/** A command that opens builds and has a result, whatever other arguments name its sources. */
public abstract class OpeningCommand extends JsonCommand {
    @Mixin
    protected BuildArguments opening = new BuildArguments();
}
