package dev.hustings.cli.options;

import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.Registry;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Where algorithms come from: those that ship, and users' jars. */
public final class AlgorithmOptions {
    @Option(
            names = "--jar",
            paramLabel = "FILE",
            description = "A jar, or a folder of classes, with your own algorithms. May be repeated.")
    public List<Path> jars = new ArrayList<>();

    public Registry registry() {
        Registry shipped = Registry.installed();
        if (jars.isEmpty()) {
            return shipped;
        }
        // The loader stays open, since the protocol's classes load while it runs.
        var loader = new URLClassLoader(
                jars.stream().map(AlgorithmOptions::url).toArray(URL[]::new),
                getClass().getClassLoader());
        try {
            Registry all = Registry.installed(loader);
            if (all.all().size() == shipped.all().size()) {
                throw new BadInputException(
                        jars.get(0) + " offers no algorithm; name your AlgorithmProvider in its file META-INF/services/"
                                + AlgorithmProvider.class.getName());
            }
            return all;
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(
                    "cannot load the algorithms of " + Text.some(jars, Path::toString) + ": " + e.getMessage(), e);
        }
    }

    /** The arguments that name the same jars again. */
    public List<String> arguments() {
        return jars.stream().flatMap(jar -> Stream.of("--jar", jar.toString())).toList();
    }

    private static URL url(Path jar) {
        try {
            return jar.toRealPath().toUri().toURL();
        } catch (IOException e) {
            throw UserFiles.refusal(jar, e);
        }
    }
}
