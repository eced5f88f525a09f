"""For each job: how files become a draft, which corrections it takes, and what it is downloaded as."""

from seogo.web.reviews import dating, hanja, linking, punctuation, vocabulary
from seogo.web.reviews.review import Review
from seogo.web.store import Job

REVIEWS: dict[Job, Review] = {
    "punctuation": punctuation.REVIEW,
    "hanja": hanja.TO_HANJA,
    "hangul": hanja.TO_HANGUL,
    "dating": dating.REVIEW,
    "linking": linking.REVIEW,
    "vocabulary": vocabulary.REVIEW,
}
