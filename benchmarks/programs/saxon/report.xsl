<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema"
    xmlns:shop="urn:shop" exclude-result-prefixes="#all">
  <xsl:output method="html" indent="yes"/>
  <xsl:key name="lines" match="line" use="@item"/>

  <xsl:function name="shop:total" as="xs:decimal">
    <xsl:param name="lines" as="element(line)*"/>
    <xsl:sequence select="sum($lines ! (xs:decimal(@price) * xs:integer(@count)))"/>
  </xsl:function>

  <xsl:template match="/orders">
    <html>
      <body>
        <xsl:for-each-group select="order" group-by="@customer">
          <xsl:sort select="shop:total(current-group()/line)" order="descending"/>
          <h2><xsl:value-of select="position(), upper-case(current-grouping-key())" separator=". "/></h2>
          <table>
            <xsl:apply-templates select="current-group()">
              <xsl:sort select="xs:date(@date)"/>
            </xsl:apply-templates>
          </table>
        </xsl:for-each-group>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="order">
    <tr class="{if (shop:total(line) gt 2000) then 'large' else 'small'}">
      <td><xsl:value-of select="format-date(xs:date(@date), '[D] [MNn] [Y]')"/></td>
      <td><xsl:value-of select="format-number(shop:total(line), '#,##0.00')"/></td>
      <td><xsl:value-of select="line ! concat(@item, ' (', count(key('lines', @item)), ')')" separator=", "/></td>
      <td><xsl:apply-templates select="note"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="note">
    <xsl:analyze-string select="." regex="\d+">
      <xsl:matching-substring><b><xsl:number value="xs:integer(.) + 1" format="I"/></b></xsl:matching-substring>
      <xsl:non-matching-substring><xsl:value-of select="."/></xsl:non-matching-substring>
    </xsl:analyze-string>
  </xsl:template>
</xsl:stylesheet>
