"""Which network addresses a stranger's URL may lead to."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Special blocks that `is_global` lets through on some Pythons. Teredo lies in the third.
_SPECIAL = [
    ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")
]


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # Some addresses only wrap an IPv4 one, which is where the packets go.
        wrapped = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            wrapped = IPv4Address(address.packed[-4:])
        if wrapped is not None:
            address = wrapped
        elif address not in _GLOBAL_UNICAST:
            return False
    is_special = address.is_multicast or any(address in block for block in _SPECIAL)
    return address.is_global and not is_special
