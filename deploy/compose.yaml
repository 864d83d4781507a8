# One server behind Caddy:
#   SPIT_DOMAIN=spit.example.org docker compose -f deploy/compose.yaml up --build --detach
# It needs Docker 27 or later. Behind Cloudflare, also set SPIT_TRUSTED_PROXIES=cloudflare.
#
# It takes a backup each day, and keeps a week of them. With SPIT_DOMAIN set, and in this folder:
#   docker compose cp backup:/backups .      # copies them out, to keep on another machine
# To put one's FILE back:
#   docker compose stop spit backup
#   docker compose run --rm --no-deps backup sh -ec 'test -f /backups/FILE
#     mv /data/spit.sqlite3* "$(mktemp -d /backups/replaced-XXXX)"
#     cp /backups/FILE /data/spit.sqlite3'
#   docker compose up --detach

services:
  spit:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      SPIT_PUBLIC_URL: https://${SPIT_DOMAIN:?name your domain}
      SPIT_TRUSTED_PROXIES: 172.29.77.2 ${SPIT_TRUSTED_PROXIES:-}
    networks: { default: { ipv4_address: 172.29.77.11 } }
    volumes: ["spit:/data"]

  backup:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    init: true
    network_mode: none
    healthcheck: { disable: true }
    depends_on: { spit: { condition: service_healthy } }
    volumes: ["spit:/data", "backups:/backups"]
    command:
      - sh
      - -c
      - while true; do spit backup --keep-days 7 /backups && sleep 1d || sleep 1h; done

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: { default: { ipv4_address: 172.29.77.2 } }
    environment:
      SPIT_DOMAIN: ${SPIT_DOMAIN}
      SPIT_UPSTREAM: 172.29.77.11:7748
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

networks:
  default:
    # Without this, Docker passes IPv6 visitors on under its own address, and they share its limits.
    enable_ipv6: true
    ipam:
      config:
        - { subnet: 172.29.77.0/24, ip_range: 172.29.77.128/25 }
        - { subnet: "fd5b:17c4:7748::/64" }

volumes:
  spit:
  backups:
  caddy:
