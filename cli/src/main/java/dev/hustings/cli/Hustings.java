package dev.hustings.cli;

import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.sweeps.ReproduceCommand;
import dev.hustings.cli.sweeps.SweepCommand;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code hustings} command. */
@Command(
        name = "hustings",
        description = "Fault-tolerant leader election and agreement on Apache Pekko.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings list",
            "  hustings run r1 --topology ring:1000 --dead random:1",
            "  hustings fuzz r2 --topology ring:12 --set lower=3 --runs 1000",
            "  hustings check r1 --topology ring:4 --ids all --dead any:1",
            "",
            "Exit status: 0 completed or verified; 1 stalled or violated; 2 bad input; 3 incomplete."
        })
public final class Hustings {
    private static final String HEAP_RAN_OUT =
            "hustings: the heap ran out; choose a smaller size, or raise -Xmx in JAVA_OPTS";
    private static final List<Class<?>> COMMANDS = List.of(
            ListCommand.class,
            RunCommand.class,
            FuzzCommand.class,
            CheckCommand.class,
            ReplayCommand.class,
            SweepCommand.class,
            ReproduceCommand.class,
            WorkerCommand.class,
            NodeCommand.class,
            AuditCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Hustings() {}

    public static void main(String[] args) {
        // Otherwise picocli searches every jar for Groovy.
        System.setProperty("picocli.disable.closures", "true");
        Charset charset = Charset.defaultCharset();
        // A run's actors may keep the heap full to the end. What leaving needs is made first, or the status would be 1.
        byte[] farewell = (HEAP_RAN_OUT + System.lineSeparator()).getBytes(charset);
        Runtime runtime = Runtime.getRuntime();
        runtime.removeShutdownHook(Thread.currentThread()); // It removes nothing, but loads the classes that exit.
        int status = ExitStatus.INCOMPLETE;
        try {
            status = execute(
                    new PrintWriter(System.out, false, charset), new PrintWriter(System.err, true, charset), args);
        } catch (OutOfMemoryError evenForTheMessage) {
            System.err.write(farewell, 0, farewell.length);
        }
        try {
            runtime.exit(status);
        } finally {
            runtime.halt(status);
        }
    }

    /** Runs one command line, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... args) {
        var command = new CommandLine(new Hustings());
        String version = Hustings.class.getPackage().getImplementationVersion();
        command.getCommandSpec().version("hustings " + (version == null ? "(not run from its jar)" : version));
        commandsFor(args).forEach(command::addSubcommand);
        command.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setSubcommandsCaseInsensitive(true)
                .setParameterExceptionHandler((problem, given) -> refuse(err, explain(problem)))
                .setExecutionExceptionHandler((problem, line, parsed) -> {
                    if (problem instanceof BadInputException refusal) {
                        return refuse(err, String.valueOf(refusal.getMessage()));
                    }
                    problem.printStackTrace(err);
                    return ExitStatus.INTERNAL_ERROR;
                });
        try {
            return command.execute(args.length == 0 ? new String[] {"--help"} : args);
        } catch (OutOfMemoryError e) {
            err.println(HEAP_RAN_OUT);
            return ExitStatus.INCOMPLETE;
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Reading a command's options by reflection takes time, so a line that names its command gets only that one. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static int refuse(PrintWriter err, String why) {
        err.println("hustings: " + Text.oneLine(why));
        return ExitStatus.BAD_INPUT;
    }

    private static String explain(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        if (problem instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String typed = unmatched.getUnmatched().get(0);
            if (typed.startsWith("-")) {
                String option = typed.replaceFirst("=.*", "");
                return String.valueOf(Names.unknown(
                                "option",
                                option,
                                command.getCommandSpec().optionsMap().keySet())
                        .getMessage());
            }
            if (command.getParent() == null) {
                return String.valueOf(
                        Names.unknown("command", typed, command.getSubcommands().keySet())
                                .getMessage());
            }
        }
        return problem.getMessage() + "; see '" + command.getCommandSpec().qualifiedName() + " --help'";
    }
}
