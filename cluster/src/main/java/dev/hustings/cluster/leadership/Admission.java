package dev.hustings.cluster.leadership;

import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.input.Text;
import dev.hustings.leadership.Notice;
import dev.hustings.leadership.Request;
import dev.hustings.protocol.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.Address;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what this node's voter asks for while it has no seat, and says why if it may not vote. Thread-safe. */
final class Admission {
    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    final CompletableFuture<String> turnedAway = new CompletableFuture<>();

    private final LeadershipSettings settings;
    private final List<Address> voters;
    private final Address self;
    private final Runnable wakeVoter;
    private final Map<Integer, Long> strangers = new HashMap<>();
    private final List<Input> requests = new ArrayList<>();
    private Optional<String> rival = Optional.empty();
    private boolean applies;
    private boolean claimedByOutsider;

    Admission(LeadershipSettings settings, List<Address> voters, Address self, Runnable wakeVoter) {
        this.settings = settings;
        this.voters = voters;
        this.self = self;
        this.wakeVoter = wakeVoter;
        this.applies = settings.replace();
        if (applies) {
            requests.add(new Request.Replace());
        }
    }

    /** The voter takes these before it first speaks, so a replacement is never mistaken for a stranger. */
    synchronized List<Input> takeRequests() {
        List<Input> taken = List.copyOf(requests);
        requests.clear();
        return taken;
    }

    synchronized void apply() {
        applies = true;
        ask(new Request.Replace());
    }

    /** A node that counts this one among other voters shows that a cluster exists, which a new one would rival. */
    synchronized void formUnlessOpposed() {
        if (!claimedByOutsider) {
            ask(new Request.Form(settings.firstToken()));
        }
    }

    /** For a store that has no charter yet. A replacement forms no cluster anyway, so it has nothing to give up. */
    synchronized void claimedBy(Address outsider) {
        if (applies) {
            return;
        }
        claimedByOutsider = true;
        ask(new Request.Abstain());
        turnAway(Addresses.text(outsider) + " counts this node among other voters, so it forms no cluster of its own;"
                + " give every node the same members");
    }

    /** Of two clusters that share an address, the one whose tokens are higher goes on. */
    synchronized void rivalled(Address node, List<Address> members, long theirRank, long ownRank) {
        boolean outranked =
                theirRank == ownRank ? members.toString().compareTo(voters.toString()) > 0 : theirRank > ownRank;
        if (outranked) {
            rival = Optional.of(
                    Addresses.text(node) + " is in a working cluster of " + Text.some(members, Addresses::text));
            ask(new Request.Dissolve());
        }
    }

    synchronized void heard(Notice notice) {
        if (notice instanceof Notice.Chartered chartered && !chartered.seated() && !applies) {
            turnAway("the store in " + settings.data() + " is not the one that the cluster knows at "
                    + Addresses.text(self)
                    + ", so it cannot vote; if that one was wiped or lost, admit this as its replacement");
        } else if (notice instanceof Notice.RolledBack rolledBack) {
            rolledBack(rolledBack.witness());
        } else if (notice instanceof Notice.Dissolved dissolved) {
            turnAway(rival.orElse(nameOf(dissolved.toldBy()) + " has met another working cluster")
                    + ", which shares an address with this one, so all of this one's voters have stopped; if it was"
                    + " formed by mistake, empty its folders and correct its members");
        } else if (notice instanceof Notice.Stranger stranger) {
            report(stranger);
        }
    }

    synchronized void explainWait(List<LinkMetrics> links) {
        List<String> absent = links.stream()
                .filter(link -> !link.hasMet())
                .map(link -> Addresses.text(link.node()))
                .toList();
        LOG.warn(
                "No leader yet: this node's store is empty, and {}{}",
                applies ? "a replacement needs a majority of the old stores" : "a first formation needs every voter",
                absent.isEmpty()
                        ? ""
                        : "; not reached: " + String.join(", ", absent)
                                + "; each must be running, and written exactly as it listens");
    }

    private void rolledBack(int witness) {
        String what =
                "the store in " + settings.data() + " was an old copy: " + nameOf(witness) + " has seen it further on";
        if (applies) {
            LOG.warn("{}; it was emptied, and applies as a replacement", what);
            ask(new Request.Replace());
        } else {
            turnAway(what + "; it was emptied, and cannot vote until it is admitted as a replacement");
        }
    }

    private void report(Notice.Stranger stranger) {
        if (!Objects.equals(strangers.put(stranger.position(), stranger.store()), stranger.store())) {
            LOG.error(
                    "{} is ignored: its store {}",
                    nameOf(stranger.position()),
                    stranger.foreign()
                            ? "and this node's belong to clusters that were formed apart; check both data folders"
                            : "is not the one that was recorded, and has not been admitted as a replacement");
        }
    }

    private void ask(Request request) {
        requests.add(request);
        wakeVoter.run();
    }

    private void turnAway(String why) {
        if (turnedAway.complete(why)) {
            LOG.error("{}", why);
        }
    }

    private String nameOf(int position) {
        return Addresses.text(voters.get(position));
    }
}
