"""What the window and the page both say when the link fails."""

from net.client.failures import LinkProblem
from net.protocol import RelayReason

STALE = RelayReason.STALE.value
TOO_LARGE = LinkProblem.MESSAGE_TOO_LARGE.value
