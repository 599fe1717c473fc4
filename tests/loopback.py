"""A web server on loopback that stands in for ENCODE, UCSC and the others, faults included."""

import hashlib
import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CUT = "cut"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def _head(self, status, length=0, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": length}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def do_GET(self):
        site = self.server
        site.requests.append((self.path, self.headers["Range"]))
        fault = site.faults[self.path].pop(0) if site.faults[self.path] else None
        if isinstance(fault, int):
            return self._head(fault, Retry_After=site.retry_after)
        if self.path in site.redirects:
            return self._head(307, Location=site.redirects[self.path])
        if self.path not in site.files:
            return self._head(404)
        content = site.files[self.path]
        if self.headers["Range"] and site.resumes:
            start, size = (
                int(self.headers["Range"].removeprefix("bytes=").rstrip("-")),
                len(content),
            )
            if start >= size:
                return self._head(416, Content_Range=f"bytes */{size}")
            content = content[start:]
            self._head(206, len(content), Content_Range=f"bytes {start}-{size - 1}/{size}")
        else:
            self._head(200, len(content))
        self.wfile.write(content[: len(content) // 2] if fault == CUT else content)


class Site(ThreadingHTTPServer):
    """`faults[path]` lists what its next requests meet: a status, or a connection that is CUT."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.redirects, self.faults, self.requests = {}, {}, defaultdict(list), []
        self.resumes, self.retry_after = True, 0

    def config(self):
        """Settings that send every download here."""
        hosts = ("encode", "ucsc", "ena", "ena_files", "footprints", "basset")
        addresses = {name: f"{self.url}/{name}" for name in hosts}
        addresses |= {name: f"ucsc:{name}/bigZips/{name}.fa.gz" for name in ("hg38", "mm10")}
        addresses["bpnet"] = f"{self.url}/bpnet/data.tar.gz"
        return {"addresses": addresses, "downloads": {"requests_per_second": 1000, "first_wait": 0}}

    def add_file(self, record, content):
        """Serve the content as that file of the portal's, behind a redirect as the portal does."""
        record.update(md5sum=hashlib.md5(content).hexdigest(), file_size=len(content))
        signed = f"/bucket/{record['accession']}?signature=1"
        self.redirects[f"/encode{record['href']}"], self.files[signed] = signed, content

    def add_experiment(self, record):
        path = f"/encode/experiments/{record['accession']}/?format=json"
        self.files[path] = json.dumps(record).encode()


@contextmanager
def serving():
    with Site() as site:
        thread = threading.Thread(target=site.serve_forever, args=[0.01])
        thread.start()
        try:
            yield site
        finally:
            site.shutdown()
            thread.join()


def portal_file(accession, output_type, **fields):
    """A file as the portal describes it, cut down to the fields that we read."""
    is_bam = "alignments" in output_type
    return {
        "@id": f"/files/{accession}/",
        "accession": accession,
        "assembly": "GRCh38",
        "biological_replicates": [1],
        "date_created": "2020-01-01",
        "file_size": 1,
        "file_type": "bam" if is_bam else "bed narrowPeak",
        "href": f"/files/{accession}/@@download/{accession}.{'bam' if is_bam else 'bed.gz'}",
        "lab": "/labs/encode-processing-pipeline/",
        "md5sum": "0" * 32,
        "output_type": output_type,
        "status": "released",
        **fields,
    }


def portal_experiment(accession, files, controls=(), **fields):
    return {
        "accession": accession,
        "assay_term_name": "ChIP-seq",
        "assembly": ["GRCh38"],
        "files": files,
        "possible_controls": [f"/experiments/{control}/" for control in controls],
        "status": "released",
        **fields,
    }
