package dev.hustings.views.history;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What each process of a group did. Only the order of one process's events matters. A message is known by its sender
 * and its place among that sender's multicasts, so the room taken grows with the views and not with the messages. Not
 * thread-safe.
 */
public final class GroupHistory {
    /** Names a message for people. */
    @FunctionalInterface
    public interface MessageNames {
        MessageNames NUMBERED = (sender, number) -> sender + ":" + number;

        String of(String sender, long number);
    }

    /** A view that some process installed. */
    record InstalledView(int index, String name, Set<Timeline> members) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof InstalledView view && index == view.index;
        }

        @Override
        public int hashCode() {
            return index;
        }

        @Override
        public String toString() {
            return name + " {" + Text.some(members, Timeline::toString) + "}";
        }
    }

    private final MessageNames messageNames;
    private final Map<String, Timeline> processes = new LinkedHashMap<>();
    private final Map<String, InstalledView> views = new LinkedHashMap<>();

    public GroupHistory(MessageNames messageNames) {
        this.messageNames = messageNames;
    }

    /** The process of this name, whose history is empty at first. Each incarnation needs a name of its own. */
    public Timeline process(String name) {
        return processes.computeIfAbsent(name, Timeline::new);
    }

    /** How many different views were installed. */
    public int viewCount() {
        return views.size();
    }

    Collection<Timeline> processes() {
        return processes.values();
    }

    Collection<InstalledView> views() {
        return views.values();
    }

    /** The history of one process, to which its events are added in order. */
    public final class Timeline {
        final List<InstalledView> installed = new ArrayList<>();

        /** The paper's M: by view and then by sender, the messages delivered. */
        final Map<InstalledView, Map<Timeline, Ranges>> delivered = new LinkedHashMap<>();

        long multicasts;
        boolean crashed;
        boolean left;

        /** The first delivery that was wrong on the face of it, which the sets above cannot show. */
        @Nullable
        String wrongDelivery;

        private final String name;
        private @Nullable Map<Timeline, Ranges> deliveredNow;

        private Timeline(String name) {
            this.name = name;
        }

        /** The event vchg. The members are read only if no process has installed the view before. */
        public void install(String view, Supplier<? extends Collection<String>> members) {
            requireRunning();
            InstalledView known = views.computeIfAbsent(view, unused -> {
                Set<Timeline> named = new LinkedHashSet<>();
                members.get().forEach(member -> named.add(process(member)));
                return new InstalledView(views.size(), view, named);
            });
            installed.add(known);
            deliveredNow = delivered.computeIfAbsent(known, unused -> new LinkedHashMap<>(2));
        }

        /** The event mcast. Returns the message's number, counted from 1. */
        public long multicast() {
            return multicast(1);
        }

        /** The event mcast, this many times. Returns the number of the last message. */
        public long multicast(int count) {
            requireRunning();
            if (count < 0) {
                throw new BadInputException(name + " multicasts " + count + " messages; the count cannot be negative");
            }
            multicasts += count;
            return multicasts;
        }

        /** The event dlvr. */
        public void deliver(Timeline sender, long number) {
            deliver(sender, number, number);
        }

        /** The event dlvr, for each of the sender's messages from {@code first} to {@code last}. */
        public void deliver(Timeline sender, long first, long last) {
            requireRunning();
            if (deliveredNow == null) {
                throw new BadInputException(name + " delivers a message before it has installed a view");
            }
            if (last < first) {
                return;
            }
            Ranges numbers = deliveredNow.get(sender);
            if (numbers == null) {
                deliveredNow.put(sender, new Ranges(first, last));
            } else if (!numbers.extend(first, last)) {
                for (long number = first; number <= last; number++) {
                    if (!numbers.add(number)) {
                        deliveredWrongly(sender.message(number) + " twice");
                    }
                }
            }
            if (sender == this && last > multicasts) {
                deliveredWrongly(message(Math.max(first, multicasts + 1)) + " before it multicasts it");
            }
        }

        public void crash() {
            requireRunning();
            crashed = true;
        }

        public void leave() {
            requireRunning();
            left = true;
        }

        /** Whether it has crashed or left. */
        public boolean hasEnded() {
            return crashed || left;
        }

        @Override
        public String toString() {
            return name;
        }

        Map<Timeline, Ranges> deliveredIn(InstalledView view) {
            return delivered.getOrDefault(view, Map.of());
        }

        String message(long number) {
            return messageNames.of(name, number);
        }

        private void deliveredWrongly(String what) {
            if (wrongDelivery == null) {
                wrongDelivery = name + " delivers " + what;
            }
        }

        private void requireRunning() {
            if (hasEnded()) {
                throw new BadInputException(name + " has already " + (crashed ? "crashed" : "left")
                        + "; give each incarnation a name of its own");
            }
        }
    }
}
