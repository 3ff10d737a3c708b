package dev.hustings.cli;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Hides the default settings of Pekko's cluster from an actor system that is local. Pekko parses every {@code
 * reference.conf} that its class loader shows it, and two thirds of that text is the cluster's.
 */
final class LocalDefaults extends ClassLoader {
    private static final Pattern OF_THE_CLUSTER = Pattern.compile(
            "/(pekko-(remote|cluster|distributed-data|coordination|stream)|ssl-config)[^/]*!/reference\\.conf$");

    private LocalDefaults(ClassLoader parent) {
        super(parent);
    }

    /** Does the work with those settings hidden, unless the user has a file of settings that might refer to them. */
    static <T> T during(Supplier<T> work) {
        if (System.getProperty("config.file") != null) {
            return work.get();
        }
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(new LocalDefaults(usual));
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = Collections.list(super.getResources(name));
        found.removeIf(resource -> OF_THE_CLUSTER.matcher(resource.getPath()).find());
        return Collections.enumeration(found);
    }
}
