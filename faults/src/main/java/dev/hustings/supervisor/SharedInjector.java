package dev.hustings.supervisor;

import dev.hustings.engine.Fate;
import dev.hustings.engine.Interference;
import dev.hustings.injection.Injector;

/** Lets processors on many threads, and their supervisor, use one {@link Injector}. Healthy links take no lock. */
final class SharedInjector implements Interference {
    private final Injector injector;
    private final Object lock;
    private final Runnable onEarlierDue;

    /** {@code onEarlierDue} runs when a processor's step has given the injector something to do sooner. */
    SharedInjector(Injector injector, Object lock, Runnable onEarlierDue) {
        this.injector = injector;
        this.lock = lock;
        this.onEarlierDue = onEarlierDue;
    }

    @Override
    public boolean touches(int from, int port) {
        return injector.touches(from, port);
    }

    @Override
    public Fate carry(int from, int port, Object message) {
        synchronized (lock) {
            long due = injector.nextDueNanos();
            Fate fate = injector.carry(from, port, message);
            notifyIfEarlierThan(due);
            return fate;
        }
    }

    @Override
    public void output(int position, Object output) {
        if (injector.watchesOutputs()) {
            synchronized (lock) {
                long due = injector.nextDueNanos();
                injector.output(position, output);
                notifyIfEarlierThan(due);
            }
        }
    }

    private void notifyIfEarlierThan(long due) {
        if (injector.nextDueNanos() < due) {
            onEarlierDue.run();
        }
    }
}
